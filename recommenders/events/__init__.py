"""Rules for the events scheme: entities, triggers, their features, and the arcs between them."""
