"""What a player could do better, worked out from the stored moves of finished matches."""
