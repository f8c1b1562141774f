"""The reader and the evaluation of TypeScript and JavaScript."""
