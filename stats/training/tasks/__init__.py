"""One module for each game that has training, named by its key. Each is a `Trainer`, in plain Python."""
