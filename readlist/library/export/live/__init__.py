"""Keeps exported files current, without destroying what someone else wrote in them."""
