"""From passages of a corpus to pattern hits (the paper's 3.2.1 and 3.2.2) and phrases."""
