"""One module for each index format. Readers turn text into symbols; they open nothing and print nothing."""
