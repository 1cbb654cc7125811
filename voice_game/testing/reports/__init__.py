"""The results of scripts, for a terminal, a CI server and a browser."""
