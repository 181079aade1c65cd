"""A club's memory: its hall of fame, its records and its yearbooks."""
