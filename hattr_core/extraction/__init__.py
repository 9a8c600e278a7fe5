"""From passages of a corpus to pattern hits (the paper's sections 3.2.1 and 3.2.2)."""
