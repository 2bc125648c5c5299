"""What users trained: their documents, the model store, and the jobs that lead from one to the other."""
