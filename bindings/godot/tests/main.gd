## Runs each test_ method of each suite in a world of its own. Arguments after "--" select tests by part of their name.
## Godot's Jolt runs the shared suites too, which shows that they expect what Godot does.
extends Node

const SHARED = ["bodies", "shapes", "areas", "contacts", "joints", "queries", "characters", "nodes", "games"]
const CAROM_ONLY = ["rollback", "random_calls", "errors"]


class Log:
	extends Logger
	var errors = []

	func _log_error(_function, _file, _line, code, rationale, _notify, type, _backtraces):
		if type != ERROR_TYPE_WARNING:
			errors.append(code + rationale)


func _ready():
	var log = Log.new()
	OS.add_logger(log)
	var wants_carom = ProjectSettings.get_setting("physics/3d/physics_engine") == "Carom"
	var failures = int(wants_carom != PhysicsServer3D.is_class("CaromServer"))
	var count = 0
	var wanted = Array(OS.get_cmdline_user_args())
	for suite in SHARED + (CAROM_ONLY if wants_carom else []):
		var script = load("res://%s.gd" % suite)
		failures += int(not script.can_instantiate())
		for method in script.get_script_method_list():
			var title = "%s.%s" % [suite, method.name]
			var applies = method.name.begins_with("test_") and (wants_carom or not method.name.ends_with("_on_carom"))
			if applies and (wanted.is_empty() or wanted.any(func(part): return part in title)):
				count += 1
				if not await passes(script, method.name, log):
					failures += 1
					print("FAILED: ", title)
	print("%d tests, %d failed" % [count, failures])
	OS.remove_logger(log)
	get_tree().quit(int(failures > 0 or count == 0))


## A failed check is an error, and so is any that Godot reports.
func passes(script, method, log):
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	var test = script.new()
	test.errors = log.errors
	log.errors.clear()
	viewport.add_child(test)
	add_child(viewport)
	await get_tree().physics_frame
	await test.call(method)
	var check_count = test.check_count
	viewport.queue_free()
	await get_tree().physics_frame
	await get_tree().physics_frame
	return log.errors.is_empty() and check_count > 0
