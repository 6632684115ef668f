## Times a scene's ticks. With --fixed-fps, each frame runs the nodes' callbacks from the last step, _physics_process,
## deferred calls and physics timers, then the server's step, and then emits process_frame.
extends Node3D

const TICKS: int = 240

var bodies: Array[PhysicsBody3D] = []
var random := RandomNumberGenerator.new()
var _tick: int = 0
var _mark: int = 0
var _step_time: int = 0
var _callback_time: int = 0


func _init() -> void:
	random.seed = 1


func _enter_tree() -> void:
	get_tree().process_frame.connect(_after_step)


func _physics_process(_delta: float) -> void:
	await get_tree().create_timer(0, true, true).timeout
	_callback_time += _lap()


func _after_step() -> void:
	_step_time += _lap()
	_tick += 1
	if _tick <= TICKS:
		return
	var height: float = 0
	for body in bodies:
		height += body.global_position.y / bodies.size()
	print("%s, %s: step %.2f ms, rest of the frame %.2f ms; %d bodies end at a mean height of %.3f m" % [
			name, ProjectSettings.get_setting("physics/3d/physics_engine"), _step_time / 1000.0 / TICKS,
			_callback_time / 1000.0 / TICKS, bodies.size(), height])
	get_tree().quit()


## Microseconds since the last call. The first tick creates the bodies, and is left out.
func _lap() -> int:
	var last := _mark
	_mark = Time.get_ticks_usec()
	return _mark - last if _tick > 0 else 0


func add_shape(body: PhysicsBody3D, shape: Shape3D) -> void:
	var child := CollisionShape3D.new()
	child.shape = shape
	body.add_child(child)


func add_wall(size: Vector3, at: Vector3) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var wall := StaticBody3D.new()
	wall.position = at
	add_shape(wall, shape)
	add_child(wall)
