"""Tables in and out: delimited text, workbooks, and what their columns mean."""
