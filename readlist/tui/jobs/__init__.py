"""Work that keys do not wait for. Each job is a subclass of `base.Job`."""
