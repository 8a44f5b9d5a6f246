"""Getting files from the sources, politely, and keeping their bytes."""
