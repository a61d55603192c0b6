//! Changing connectors through the API.

use super::*;
use crate::service::rig::Reply;
use crate::service::rig::web::Web;

const PATH: &str = "/integration/institutions/pt.a/connectors";

fn put(api: &Client, name: &str, settings: &Value, version: &Value) -> Reply {
    api.send_json(
        "PUT",
        &format!("{PATH}/{name}"),
        &json!({"settings": settings, "version": version}),
    )
}

#[test]
fn a_connector_is_added_disabled_copied_and_deleted_in_the_job_file() {
    let mut hook = Web::start(Vec::new());
    let folder = school("# Our school.", &[job("lei", "a.pdf", "")]);
    let (original, server) = (folder.read("jobs.yml"), serve(&folder));
    let api = &server.api;
    let settings = json!({"kind": "webhook", "url": hook.url, "enabled": false});
    assert_eq!(put(api, "app", &settings, &Value::Null).status, 204);
    assert!(put(api, "app", &settings, &Value::Null).problem(409).contains("is taken"));
    assert!(folder.read("jobs.yml").starts_with(&original));
    let mut editable = in_state(api, "disabled")["editable"].clone();

    // Events wait while it is disabled.
    api.ended(api.start("lei"), "COMPLETED");
    assert!(hook.visits().is_empty());
    editable["settings"]["enabled"] = true.into();
    assert_eq!(put(api, "app", &editable["settings"], &editable["version"]).status, 204);
    assert_eq!(hook.awaited("", 1)[0]["run"], 1);
    assert!(put(api, "app", &settings, &editable["version"]).problem(409).contains("meanwhile"));

    editable["settings"]["mappings"] =
        json!([{"topic": "#", "direction": "outbound", "snoop": true}]);
    assert_eq!(put(api, "copy", &editable["settings"], &Value::Null).status, 204);
    api.start("lei");
    assert_eq!(hook.awaited("", 3).iter().filter(|event| event["run"] == 2).count(), 2);
    assert_eq!(connectors(api)[1]["mappings"][0]["samples"], 1);

    for connector in connectors(api) {
        let (name, version) = (text(&connector["name"]), text(&connector["editable"]["version"]));
        api.send("DELETE", &format!("{PATH}/{name}?version=old"), &[], b"").problem(409);
        assert_eq!(
            api.send("DELETE", &format!("{PATH}/{name}?version={version}"), &[], b"").status,
            204
        );
    }
    assert_eq!(folder.read("jobs.yml"), original);
}

#[test]
fn no_change_reaches_the_servers_other_secrets_or_files() {
    let hook = Web::start(Vec::new());
    let folder = campus(&format!("{}, password_env: HOME, enabled: false", hook.settings()));
    let (original, server) = (folder.read("jobs.yml"), serve(&folder));
    let Value::Object(known) = &connectors(&server.api)[0]["editable"]["settings"] else {
        panic!()
    };
    let changed = |key: &str, value: Value| {
        let mut settings = known.clone();
        settings.insert(key.to_owned(), value);
        put(&server.api, "other", &settings.into(), &Value::Null)
    };
    let rule = |key: &str, value: &str| json!([{"topic": "#", "direction": "outbound", "call": hook.url, key: value}]);
    for (key, value, cause) in [
        ("url", json!(format!("{}/elsewhere", hook.url)), "HOME cannot be sent to a new address"),
        ("password_env", json!("LETIVO_TOKEN"), "starts with LETIVO_CONNECTOR_"),
        ("mappings", rule("token_env", "LETIVO_TOKEN"), "starts with LETIVO_CONNECTOR_"),
        ("mappings", rule("mapping", "jobs.yml"), "none of the institution's active mappings"),
        ("kind", json!("sqs"), "AWS's credentials cannot be sent"),
        ("ca", json!("../a.pem"), "outside the job file's folder"),
        ("kind", json!("pigeon"), "unknown kind"),
        ("colour", json!("red"), "unknown key"),
    ] {
        let detail = changed(key, value).problem(400);
        assert!(detail.contains(cause), "{detail}");
    }
    assert_eq!(folder.read("jobs.yml"), original);

    for role in ["editor", "administrator"] {
        let holder = json!({"name": role, "role": role, "institution": "pt.a"});
        let token = server.api.post("/integration/tokens", &holder).json(201);
        let api = server.api.with_token(text(&token["token"]));
        assert_eq!(connectors(&api)[0]["editable"], Value::Null);
        put(&api, "other", &json!(known), &Value::Null).problem(403);
        api.send("DELETE", &format!("{PATH}/webhook?version=any"), &[], b"").problem(403);
    }
    assert_eq!(changed("filter", json!("commit")).status, 204);
}
