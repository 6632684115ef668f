extends "res://kit.gd"

var space
var crates = []
var lift
var player
var shot
var log = []


class Thruster:
	extends RigidBody3D

	func _integrate_forces(state):
		state.apply_central_force(-state.transform.origin)


func build():
	space = get_world_3d().space
	fixed(mesh([flat_quad(-30, -30, 60)]), Vector3.ZERO)
	for i in 24:
		crates.append(rigid(box() if i % 3 else sphere(), Vector3(i % 4 * 1.1, 0.6 + i / 4 * 1.1, i % 5 * 0.1),
				{contact_monitor = true, max_contacts_reported = 4, physics_material_override = material({bounce = 0.1 * (i % 4)})}))
		crates[i].body_entered.connect(func(other): log.append([i, other]))
	crates.append(rigid(box(), Vector3(-9, 0.5, 0)))
	crates.append(add(Thruster.new(), sphere(), Vector3(0, 3, 6)))
	join(HingeJoint3D.new(), crates[20], crates[21], crates[20].position)
	var area = add(Area3D.new(), box(3), Vector3(1, 2, 0), {gravity_space_override = 1, gravity_direction = Vector3.BACK})
	area.body_entered.connect(func(body):
		log.append(body)
		if body is RigidBody3D:
			body.apply_central_impulse(Vector3.UP))
	lift = add(AnimatableBody3D.new(), box(3, 0.5, 3), Vector3(8, 0, 0))
	player = add(CharacterBody3D.new(), CapsuleShape3D.new(), Vector3(-3, 1.01, 0), {platform_floor_layers = 0})
	shot = make(RigidBody3D.new(), {mass = 5.0})
	attach(shot, sphere())


## What the game does in a tick, before the step.
func play(tick):
	lift.position = Vector3(8 - tick * 0.05, 0, 0)
	lift.force_update_transform()
	player.velocity = Vector3(2, -1, 0)
	player.move_and_slide()
	player.force_update_transform()
	if tick == 70:
		make(shot, {transform = Transform3D(Basis(), Vector3(-15, 1, 0)), linear_velocity = Vector3(30, 0, 0),
				angular_velocity = Vector3.ZERO})
		add_child(shot)
		shot.force_update_transform()
	if tick == 80:
		crates[3].constant_force = Vector3(9, 0, 0)
		crates[4].mass = 7


func summary():
	return [Carom.get_hash(space), crates.map(func(crate): return crate.transform), player.position, lift.position]


func test_a_replay_by_hand_matches_what_the_main_loop_did():
	build()
	var history = {}
	var player_then
	for tick in 120:
		if tick == 50:
			check(Carom.save_frame(space, tick))
			player_then = player.transform
			log.clear()
		history[tick] = summary()
		play(tick)
		await ticks(1)
	var end = summary()
	var signals = log.duplicate()
	check(signals.size() > 10 and history[50][0] != end[0] and crates[24].position.x > -8)

	for attempt in 2:
		remove_child(shot)
		crates[4].mass = 1
		check(Carom.restore_frame(space, 50))
		player.transform = player_then
		player.force_update_transform()
		log.clear()
		for tick in range(50, 120):
			if summary() != history[tick]:
				check(false, "the replay differs at tick %d" % tick)
				return
			play(tick)
			Carom.step(space, DT)
		equal(summary(), end)
		equal(log, signals)


func test_another_input_gives_another_hash():
	build()
	shot.free()
	var hashes = [0.0, 1e-3, 0.0].map(func(push):
		check(Carom.save_frame(space, 0))
		crates[5].apply_central_impulse(Vector3(push, 0, 0))
		for tick in 20:
			Carom.step(space, DT)
		var hash = Carom.get_hash(space)
		Carom.restore_frame(space, 0)
		return hash)
	check(hashes[0] == hashes[2] and hashes[0] != hashes[1])


func test_a_restore_keeps_the_nodes_and_settings_of_now():
	space = get_world_3d().space
	var base = ground()
	var crate = rigid(box(), Vector3(0, 0.5, 0))
	var gone = fixed(box(), Vector3(5, 5, 0))
	join(PinJoint3D.new(), crate, gone, Vector3.ZERO)
	Carom.save_frame(space, 1)
	gone.free()
	var later = weightless(box(), Vector3(9, 5, 0))
	crate.add_collision_exception_with(base)
	await ticks(30)
	Carom.restore_frame(space, 1)
	equal(crate.position.y, 0.5)
	check(ray(Vector3(5, 9, 0), Vector3(5, 1, 0)).is_empty())
	equal(ray(Vector3(9, 9, 0), Vector3(9, 1, 0)).collider, later)
	await ticks(30)
	check(crate.position.y < -0.5)


func test_an_inactive_space_moves_only_by_hand():
	space = get_world_3d().space
	PhysicsServer3D.space_set_active(space, false)
	var ball = rigid(sphere(), Vector3.ZERO)
	await ticks(5)
	equal(ball.position, Vector3.ZERO)
	Carom.step(space, 0.5)
	near(ball.linear_velocity.y, -G / 2, 1e-4)
