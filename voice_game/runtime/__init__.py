"""The loop that joins the parts, with its settings and saves."""
