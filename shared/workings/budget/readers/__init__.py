"""Reads bills, ticket exports, tables of months and logs. These modules load only when a file arrives."""
