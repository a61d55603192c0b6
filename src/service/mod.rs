//! Scheduled runs, the Web API, the console and the connectors.
