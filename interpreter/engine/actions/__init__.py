"""The actions of the adapters and of batches: a fixed list of tokens, in which every move is spelled."""
