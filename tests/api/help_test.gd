extends "api_case.gd"
## The F1 help and the icons of every public class.

const HelpCheck := preload("help_check.gd")

var classes := {}
var check: HelpCheck


func before_each():
	var loaded = Catalog.load_classes()
	classes = loaded
	check = HelpCheck.new(loaded)


func test_every_class_has_an_icon():
	expect_none(check.find_missing_icons())


func test_every_class_and_member_has_help():
	expect_none(check.find_missing_help())


func test_help_says_on_which_peer_it_works():
	expect_none(check.find_missing_peers())


func test_every_link_leads_somewhere():
	expect_none(check.find_dead_links())


func test_a_lost_icon_is_noticed():
	classes.Dock.icon_path = ""
	classes.InteractionPrompt.icon_path += ".gone"
	var faults = check.find_missing_icons()
	expect("Dock has no icon." in faults and "InteractionPrompt has no icon." in faults)


func test_lost_help_is_noticed():
	for name in ["active", "request_grab", "_move_pawn", "focus_changed", "SEARCH_RAY"]:
		classes.InteractorNode.find(name).help = ""
		expect("InteractorNode.%s has no help." % name in check.find_missing_help(), name)


func test_help_that_names_no_peer_is_noticed():
	classes.Dock.find("undock").help = "Lets the occupant go."
	expect("Dock.undock does not say on which peer it works." in check.find_missing_peers())


func test_each_kind_of_dead_link_is_noticed():
	var tags = [
		"Dok",
		"method locked",
		"signal Bow.fired",
		"member Node.nmae",
		"param item",
		"InteractionHub"
	]
	for tag in tags:
		classes.Dock.find("try_dock").help = "See [%s]." % tag
		expect("Dock.try_dock has the dead link [%s]." % tag in check.find_dead_links(), tag)
