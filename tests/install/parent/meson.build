# A user's project with Carom as a subproject. None of these options suits Carom, so none may reach it.
project(
  'parent',
  'c',
  default_options: ['c_std=c89', 'unity=on', 'unity_size=200', 'b_lto=true', 'auto_features=enabled', 'optimization=0'],
)
add_global_arguments('-ffast-math', '-ffp-contract=fast', '-march=native', language: 'c')
add_global_link_arguments('-ffast-math', language: 'c') # the program then starts with flush-to-zero set

executable(
  'consumer',
  '../consumer.c',
  dependencies: dependency('carom', version: '>= 1.0'),
  override_options: ['c_std=c11'],
  install: true,
)
