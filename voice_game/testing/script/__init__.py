"""Say/expect scripts: their format, and running them."""

SUFFIXES = (".voice.yaml", ".voice.yml")
