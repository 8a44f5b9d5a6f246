"""The static site, and its charts as pictures."""
