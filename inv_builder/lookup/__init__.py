"""From a name as an author writes it to a row, to candidates or to suggestions. It needs only an inventory."""
