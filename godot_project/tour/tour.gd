class_name Tour
extends Node
## Runs the tour: counts its checks, saves its pictures, and ends the process with the verdict.

const ErrorLog := preload("error_log.gd")
const HIT_SOUND := "res://addons/interaction_system/scenes/parts/knock.tres"
const SCREENSHOTS_OPTION := "--screenshots="
## In seconds of game time, which is the same on a slow machine as on a fast one.
const TIME_LIMIT := 180.0
## How many seconds of game time an outcome may take.
const PATIENCE := 4.0

var _errors: ErrorLog
var _passed := 0
var _failed := 0
var _picture_folder := ""
var _picture_count := 0
var _is_finished := false


func _init(errors: ErrorLog) -> void:
	_errors = errors


func _ready() -> void:
	get_tree().create_timer(TIME_LIMIT).timeout.connect(_on_time_limit)
	_prepare_pictures()
	await get_tree().process_frame
	var pilot := TourPilot.new()
	add_child(pilot)
	var route := DesktopLabTour.new(self, pilot, get_tree().current_scene as Lab)
	await route.play()
	await _go_to_the_range(pilot)
	await RangeTour.new(self, pilot, get_tree().current_scene as Lab).play()
	await _fall_silent()
	_finish()


func chapter(title: String) -> void:
	print("\n", title)


func check(claim: String, holds: bool) -> void:
	print("  ok    " if holds else "  FAIL  ", claim)
	if holds:
		_passed += 1
	else:
		_failed += 1


## Checks that [param condition] comes true within [constant PATIENCE].
func expect(claim: String, condition: Callable) -> void:
	var patience := get_tree().create_timer(PATIENCE)
	while not condition.call() and patience.time_left > 0.0:
		await get_tree().process_frame
	var holds: bool = condition.call()
	check(claim, holds)


func picture(title: String) -> void:
	if _picture_folder.is_empty():
		return
	RenderingServer.render_loop_enabled = true
	# The first frame after a gap still shows stale layout and interpolation.
	for frame in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	_picture_count += 1
	var path := _picture_folder.path_join("%02d_%s.png" % [_picture_count, title])
	check("Saved %s" % path, get_viewport().get_texture().get_image().save_png(path) == OK)


func _go_to_the_range(pilot: TourPilot) -> void:
	chapter("Go to the range")
	await pilot.tap(KEY_ESCAPE)
	await pilot.click((get_tree().current_scene as Lab).menu.range_button)
	check("The menu opens it", get_tree().current_scene.name == &"RangeLab")


# Sound plays in real time, which the tour outruns, and one still playing at exit counts as a leak.
func _fall_silent() -> void:
	get_tree().unload_current_scene()
	while ResourceLoader.has_cached(HIT_SOUND):
		OS.delay_msec(5)
		await get_tree().process_frame


func _prepare_pictures() -> void:
	for argument in OS.get_cmdline_user_args():
		if not argument.begins_with(SCREENSHOTS_OPTION):
			continue
		var folder := argument.trim_prefix(SCREENSHOTS_OPTION)
		if DisplayServer.get_name() == "headless":
			check("Screenshots need a display: leave out --headless, or use xvfb-run", false)
		elif not folder.is_absolute_path() or DirAccess.make_dir_recursive_absolute(folder) != OK:
			check('Screenshots need the absolute path of a writable folder: "%s"' % folder, false)
		else:
			_picture_folder = folder
			# Drawing every frame in software would take minutes.
			RenderingServer.render_loop_enabled = false


func _on_time_limit() -> void:
	check("The tour ends within %d s" % TIME_LIMIT, false)
	_finish()


func _finish() -> void:
	if _is_finished:
		return
	_is_finished = true
	chapter("The log")
	var errors := _errors.get_messages()
	var claim := "No error was logged"
	if not errors.is_empty():
		claim += ", but there were %d, beginning with: %s" % [errors.size(), errors[0]]
	check(claim, errors.is_empty())
	print("\n%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(1 if _failed > 0 else 0)
