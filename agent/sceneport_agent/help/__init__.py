"""The texts of get_help, made from the declarations."""
