class_name Tour
extends Node
## Runs the tour: counts its checks, saves its pictures, and ends the process with the verdict.
##
## [code]--lab=NAME[/code] plays only one of [constant LABS]. With [code]--thorough[/code] or
## screenshots, the VR lab's annex is played again as a client.

const ErrorLog := preload("error_log.gd")
const HIT_SOUND := "res://addons/interaction_system/scenes/parts/knock.tres"
const SCREENSHOTS_OPTION := "--screenshots="
const LAB_OPTION := "--lab="
const THOROUGH_OPTION := "--thorough"
const LABS: PackedStringArray = ["salvage", "desktop", "range", "vr"]
## In seconds of game time, which is the same on a slow machine as on a fast one.
const TIME_LIMIT := 600.0
## How many seconds of game time an outcome may take.
const PATIENCE := 4.0
const ONLOOKER_FOV := 55.0

## Where the labs save during the tour, so that a player's own saves are left alone.
var save_file := "user://tour_%d.json" % OS.get_process_id()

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
	var menus := TourMenus.new(self, pilot)
	await picture("start_menu")
	for lab in _choose_labs():
		await _play(lab, menus, pilot)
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


## Whether to play the parts that are too slow for every run.
func is_thorough() -> bool:
	return THOROUGH_OPTION in OS.get_cmdline_user_args() or not _picture_folder.is_empty()


## Saves what [param viewport] shows, or with none the window.
func picture(title: String, viewport: Viewport = null) -> void:
	if _picture_folder.is_empty():
		return
	RenderingServer.render_loop_enabled = true
	# The first frame after a gap still shows stale layout and interpolation.
	for frame in 2:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	_picture_count += 1
	var path := _picture_folder.path_join("%02d_%s.png" % [_picture_count, title])
	var image := (viewport if viewport else get_viewport()).get_texture().get_image()
	check("Saved %s" % path, image.save_png(path) == OK)


## Saves what an onlooker at [param eye] would see of [param lab]. With no [param size], it has the
## window's.
func picture_from(title: String, lab: Game, eye: Transform3D, size := Vector2i.ZERO) -> void:
	if _picture_folder.is_empty():
		return
	var viewport := SubViewport.new()
	viewport.size = size if size else get_window().size
	viewport.world_3d = lab.get_world_3d()
	viewport.msaa_3d = get_viewport().msaa_3d
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera := Camera3D.new()
	camera.transform = eye
	camera.fov = ONLOOKER_FOV
	viewport.add_child(camera)
	add_child(viewport)
	# In software, drawing the window as well would double the time.
	get_viewport().disable_3d = true
	await picture(title, viewport)
	get_viewport().disable_3d = false
	viewport.queue_free()


func _play(lab: String, menus: TourMenus, pilot: TourPilot) -> void:
	match lab:
		"salvage":
			await SalvageTour.new(self, pilot, await menus.open_lab("Salvage")).play()
		"desktop":
			await DesktopLabTour.new(self, pilot, await menus.open_lab("DesktopLab")).play()
		"range":
			await RangeTour.new(self, pilot, await menus.open_lab("Range")).play()
		"vr":
			await VRLabTour.new(self, pilot, menus).play()
	await menus.go_back()


func _choose_labs() -> PackedStringArray:
	for argument in OS.get_cmdline_user_args():
		if not argument.begins_with(LAB_OPTION):
			continue
		var lab := argument.trim_prefix(LAB_OPTION)
		if lab in LABS:
			return [lab]
		check('There is no lab "%s": choose from %s' % [lab, ", ".join(LABS)], false)
		return []
	return LABS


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
			# Godot leaks the textures of a sky that is freed before any frame has been drawn.
			get_tree().scene_changed.connect(RenderingServer.force_draw)


func _on_time_limit() -> void:
	check("The tour ends within %d s" % TIME_LIMIT, false)
	_finish()


func _finish() -> void:
	if _is_finished:
		return
	_is_finished = true
	DirAccess.remove_absolute(save_file)
	chapter("The log")
	var errors := _errors.get_messages()
	var claim := "No error was logged"
	if not errors.is_empty():
		claim += ", but there were %d, beginning with: %s" % [errors.size(), errors[0]]
	check(claim, errors.is_empty())
	print("\n%d passed, %d failed" % [_passed, _failed])
	get_tree().quit(1 if _failed > 0 else 0)
