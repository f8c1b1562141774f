"""The records, errors, options and addresses that every other package uses. Nothing here opens a file or parses one."""
