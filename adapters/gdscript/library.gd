# The engine's containers. Iterating a type gives its first argument, and indexing it gives its last.

class Array:
	pass

class Dictionary:
	pass
