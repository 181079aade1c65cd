"""The dance floor: a row of cards to dance to, alone or led by a king. It has no score."""
