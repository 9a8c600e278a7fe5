"""What is computed over many phrases of a store."""
