class_name WirePacket
extends RefCounted
## One packet on a [Wire].

enum Kind { DATA, HELLO, GOODBYE }

var kind := Kind.DATA
var sender := 0
var bytes := PackedByteArray()
var mode := MultiplayerPeer.TRANSFER_MODE_RELIABLE
var channel := 0
