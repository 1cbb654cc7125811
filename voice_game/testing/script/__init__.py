"""Say/expect scripts: their format, and running them."""
