"""Score recommenders against gold documents."""
