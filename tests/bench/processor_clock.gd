extends RefCounted
## The processor time of the main thread, which waiting and other programs add nothing to.
##
## The addon works on no other thread. Jolt's workers are left out: they would only add to the
## baselines, and most of what they cost is waking up, which varies widely.
##
## Only Linux tells a script this time. Elsewhere this is the wall clock.

const STATISTICS := "/proc/thread-self/schedstat"


static func is_available() -> bool:
	return FileAccess.file_exists(STATISTICS)


## In microseconds. A reading takes some of them, which a control must share.
static func read() -> float:
	if not is_available():
		return Time.get_ticks_usec()
	# The kernel brings a thread's time up to date when it sleeps, and otherwise only every few ms.
	OS.delay_usec(1)
	return FileAccess.open(STATISTICS, FileAccess.READ).get_line().get_slice(" ", 0).to_int() / 1e3
