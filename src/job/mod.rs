//! Job files, and the stages that run a job.
