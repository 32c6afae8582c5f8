extends AudioStream
## A silent sound that counts how often it is played.

var plays := 0

var _playbacks: Array[WeakRef] = []


## Whether the audio server, which runs in real time, still has one of its playbacks.
func is_in_use() -> bool:
	return _playbacks.any(func(playback: WeakRef): return playback.get_ref() != null)


func _instantiate_playback() -> AudioStreamPlayback:
	var playback := AudioStreamPolyphonic.new().instantiate_playback()
	plays += 1
	_playbacks.append(weakref(playback))
	return playback
