"""Statistics of annotated and plain documents."""
