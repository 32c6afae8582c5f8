class_name Watchdog
extends RefCounted
## Ends this process when the main thread stops making frames, which no time limit there can see.

const POLL_MSEC := 50

var _thread := Thread.new()
var _mutex := Mutex.new()
var _running := false
var _title := "start-up"
var _limit_msec := 60_000
var _fed_at := 0


func start() -> void:
	_running = true
	feed()
	_thread.start(_patrol)


func stop() -> void:
	_mutex.lock()
	_running = false
	_mutex.unlock()
	_thread.wait_to_finish()


## From now on, blames [param title] for a frame that takes over [param limit] real seconds.
func watch(title: String, limit: float) -> void:
	_mutex.lock()
	_title = title
	_limit_msec = int(limit * 1000.0)
	_fed_at = Time.get_ticks_msec()
	_mutex.unlock()


func feed() -> void:
	_mutex.lock()
	_fed_at = Time.get_ticks_msec()
	_mutex.unlock()


func _patrol() -> void:
	var running := true
	while running:
		OS.delay_msec(POLL_MSEC)
		_mutex.lock()
		running = _running
		if Time.get_ticks_msec() - _fed_at > _limit_msec:
			print("FAIL  %s\n        Stalled for %d ms." % [_title, _limit_msec])
			OS.kill(OS.get_process_id())
		_mutex.unlock()
