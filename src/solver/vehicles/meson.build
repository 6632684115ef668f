common_sources += files('driver.c')
cold_sources += files('plan.c')
kernel_sources += files('prepare.c', 'solve.c')
