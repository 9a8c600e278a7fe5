"""The paper's annotation protocol (sections 4.2 and 4.3), from sampling to adjudicated gold."""
