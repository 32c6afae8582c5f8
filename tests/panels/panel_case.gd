extends "../xr/xr_case.gd"
## A VR player with a pointer on each hand, in front of a menu.

const MENU := preload("menu.tscn")
const TOOLTIP_DELAY := "gui/timers/tooltip_delay_sec"
const PLACE := Vector3(0, 1.3, -2)

var panel: InteractionPanel
var start: Button
var sound: CheckButton
var volume: HSlider
## The right hand's.
var pointer: InteractionPointer
## The start button's [signal BaseButton.pressed].
var clicks: Recorder


func before_each() -> void:
	# Each hover starts a tooltip's timer, which would outlive the test and count as a leak.
	_saved_settings[TOOLTIP_DELAY] = ProjectSettings.get_setting(TOOLTIP_DELAY)
	ProjectSettings.set_setting(TOOLTIP_DELAY, 0.0)
	await super()
	stage.place(func(): return InteractionPointer.new(), left)
	pointer = stage.place(func(): return InteractionPointer.new(), right)
	await add_menu(stage.local.level, {position = PLACE})


## Makes a new menu the one that the test's variables stand for.
func add_menu(parent: Node, settings := {}) -> void:
	panel = stage.place(MENU, parent, settings)
	await frames()
	start = panel.get_node("%Start")
	sound = panel.get_node("%Sound")
	volume = panel.get_node("%Volume")
	clicks = watch(start.pressed)


## A point of [param control] in the world, [param across] of the way from its left to its right.
## It goes by the panel's documented layout, so that it also checks that.
func spot(control: Control, across := 0.5) -> Vector3:
	var pixel := control.global_position + control.size * Vector2(across, 0.5)
	var flat := pixel / panel.pixels_per_metre - panel.size / 2.0
	return panel.to_global(Vector3(flat.x, -flat.y, 0))


func aim(point: Vector3, which := controller) -> void:
	which.move(which.pose.looking_at(point))
	await frames(3)


## Puts a fingertip [param height] in front of [param point], or behind it if that is negative.
func touch(point: Vector3, height: float) -> void:
	controller.move(point + panel.global_basis.z.normalized() * height)
	await frames(3)


func button(value: float, which := controller) -> void:
	which.trigger(value)
	await frames(2)


func click(point: Vector3, which := controller) -> void:
	await aim(point, which)
	await button(1.0, which)
	await button(0.0, which)
