extends RefCounted
## Scripts that tests compile from text. Godot never frees one, so each is made only once.
##
## This is a file of its own because a test with a static variable can make Godot leak other
## scripts at exit.

static var scripts := {}
