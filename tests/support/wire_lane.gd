class_name WireLane
extends RefCounted
## One direction of a [Wire].

## Payload bytes put on the lane, lost ones included.
var bytes := 0
## Every packet put on the lane, for tests that send one again.
var history: Array[WirePacket] = []
var receiver: WeakRef
## Pairs of arrival time and packet, earliest first.
var in_flight: Array[Array] = []
## For each transfer mode, when its latest packet arrives.
var last_arrival := [0.0, 0.0, 0.0]
