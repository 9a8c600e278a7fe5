"""The hidden attribute in adjective-noun phrases, after Hartung & Frank (2010)."""
