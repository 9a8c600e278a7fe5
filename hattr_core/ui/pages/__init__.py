"""One script per page; app.py lists them."""
