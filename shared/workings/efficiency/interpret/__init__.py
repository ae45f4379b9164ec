"""Decides what was read: whose it is, which rows give each item, and which figure stands for each period."""
