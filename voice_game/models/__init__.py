"""Finding, fetching and installing the models that hear and speak."""
