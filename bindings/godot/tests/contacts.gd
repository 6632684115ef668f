extends "res://kit.gd"

const REPORTS = {contact_monitor = true, max_contacts_reported = 8}


func test_a_resting_crate_reports_its_corners_and_weight():
	var base = ground()
	var crate = rigid(box(), Vector3(0, 0.5, 0), REPORTS.merged({mass = 3.0, can_sleep = false}))
	await ticks(30)
	var state = state_of(crate)
	equal(state.get_contact_count(), 4)
	var total = Vector3.ZERO
	for i in state.get_contact_count():
		total += state.get_contact_impulse(i)
		near(state.get_contact_local_normal(i), Vector3.UP, 1e-3)
		near(state.get_contact_collider_position(i).abs(), Vector3(0.5, 0, 0.5), 0.06)
		equal(state.get_contact_collider_object(i), base)
	near(total, Vector3(0, 3 * G * DT, 0), 0.02)
	equal(crate.get_colliding_bodies(), [base])


func test_a_bounce_is_reported_with_the_speed_before_it():
	var base = ground()
	var ball = weightless(sphere(), Vector3(0, 2.03, 0), REPORTS.merged({linear_velocity = Vector3(0, -10, 0),
			physics_material_override = material({bounce = 1.0})}))
	var log = []
	ball.body_entered.connect(func(other): log.append([other, state_of(ball).get_contact_local_velocity_at_position(0).round()]))
	ball.body_exited.connect(func(other): log.append(other))
	await ticks(30)
	equal(log, [[base, Vector3(0, -10, 0)], base])


func test_a_sleeping_body_keeps_its_contacts():
	var base = ground()
	var crate = rigid(box(), Vector3(0, 0.5, 0), REPORTS)
	await ticks(90)
	check(crate.sleeping)
	equal(crate.get_colliding_bodies(), [base])


func test_a_signal_may_free_what_it_touched():
	var target = fixed(box(), Vector3.ZERO)
	var ball = rigid(sphere(), Vector3(0, 1.2, 0), REPORTS)
	ball.body_entered.connect(func(other): other.queue_free())
	await ticks(60)
	check(not is_instance_valid(target) and ball.position.y < 0)
	equal(ball.get_contact_count(), 0)


func test_a_frozen_body_reports_what_lies_on_it_on_carom():
	var crate = rigid(box(), Vector3(0, 0.5, 0), REPORTS.merged({freeze = true}))
	var ball = rigid(sphere(), Vector3(0, 1.5, 0), {can_sleep = false})
	await ticks(10)
	equal(crate.get_colliding_bodies(), [ball])
