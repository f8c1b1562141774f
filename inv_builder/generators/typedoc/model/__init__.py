"""What every step shares: the records of a declaration and a page, TypeDoc's kinds, and the types in signatures."""
