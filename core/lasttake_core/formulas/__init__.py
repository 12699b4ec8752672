"""The rules of thumb: a module and one `METHOD` for each, with its working."""
