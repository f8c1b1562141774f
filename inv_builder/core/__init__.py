"""The records, errors, options and addresses that every other package uses. No I/O, and no file format."""
