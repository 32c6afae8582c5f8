extends "res://vr_player/carrying_test.gd"
## A headset draws more frames than physics has ticks, and the body must follow the head in each.
