"""The reader and the evaluation of C and C++."""
