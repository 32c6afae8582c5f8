extends RefCounted
## What follows [code]--[/code] on the command line, and how to start this game again.


static func has(option: String) -> bool:
	return "--" + option in OS.get_cmdline_user_args()


## The value of [code]--option=VALUE[/code], or an empty string.
static func read(option: String) -> String:
	var prefix := "--%s=" % option
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(prefix):
			return argument.trim_prefix(prefix)
	return ""


## The arguments with which another process of this game runs a script of [code]children/[/code].
static func for_child(script: String, options: Dictionary) -> PackedStringArray:
	var arguments := ["--headless", "--no-header", "--fixed-fps", "60", "--"]
	arguments.append("--bench=children/" + script)
	for option in options:
		arguments.append("--%s=%s" % [option, options[option]])
	return arguments
