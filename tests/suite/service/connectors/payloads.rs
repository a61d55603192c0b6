//! Payloads, and snooping on them.

use prost_reflect::prost::Message;
use prost_reflect::prost_types::field_descriptor_proto::Type;
use prost_reflect::prost_types::{
    DescriptorProto, FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet,
};

use super::*;

/// What protoc makes of `package campus; message Room { string room_name = 1; int32 people = 2; }`.
fn descriptor() -> Vec<u8> {
    let field = |name: &str, number, kind: Type| FieldDescriptorProto {
        name: Some(name.into()),
        number: Some(number),
        r#type: Some(kind.into()),
        ..Default::default()
    };
    let field = vec![field("room_name", 1, Type::String), field("people", 2, Type::Int32)];
    let file = FileDescriptorProto {
        name: Some("room.proto".into()),
        package: Some("campus".into()),
        syntax: Some("proto3".into()),
        message_type: vec![DescriptorProto {
            name: Some("Room".into()),
            field,
            ..Default::default()
        }],
        ..Default::default()
    };
    FileDescriptorSet { file: vec![file] }.encode_to_vec()
}

#[test]
#[ignore = "needs mosquitto and its clients"]
fn each_payload_gives_records() {
    let mut broker = mqtt::start("");
    let rules = [
        "topic: in/json",
        "topic: in/csv, payload: CSV",
        "topic: in/hex, payload: hex, mapping: bytes.yml",
        "topic: in/protobuf, payload: protobuf, descriptor: room.pb, message: campus.Room",
    ];
    let rules = rules.map(|keys| format!("{{{keys}, publish: 'letivo/{{1}}'}}")).join(", ");
    let folder = campus(&format!("{}, mappings: [{rules}]", broker.settings()));
    folder.write("room.pb", descriptor());
    let second_byte = "{to: people, compute: '$number(\"0x\" & $substring(hex, 2, 2))'}";
    folder.write("bytes.yml", format!("phases: [{{transform: {{fields: [{second_byte}]}}}}]"));
    let server = serve(&folder);
    in_state(&server.api, "connected");
    let cases: [(_, &[u8], _); 4] = [
        ("json", "\u{feff}[{\"a\": 1}, {\"a\": 2}]".as_bytes(), json!([{"a": 1}, {"a": 2}])),
        ("csv", b"a;b\r\n1;x\r\n\r\n2;y", json!([{"a": "1", "b": "x"}, {"a": "2", "b": "y"}])),
        ("hex", b"\x00\xfe", json!([{"people": 254}])),
        ("protobuf", b"\x0a\x02A1", json!([{"room_name": "A1", "people": 0}])),
    ];
    for (name, payload, results) in cases {
        broker.publish(&format!("in/{name}"), payload, &["-s"]);
        assert_eq!(json!(broker.awaited(name, results.as_array().unwrap().len())), results);
    }
    broker.publish("in/protobuf", b"\x0a\x09A1", &["-s"]);
    broker.publish("in/csv", b"A1,30", &["-s"]);
    let kept = set_aside(&server.api, 2);
    assert!(text(&kept[0]["reason"]).contains("is no campus.Room"), "{kept:?}");
    assert!(text(&kept[1]["reason"]).contains("columns"), "{kept:?}");
}

#[test]
#[ignore = "needs mosquitto and its clients"]
fn snooping_keeps_the_last_messages_for_previews_and_does_nothing_else() {
    let mut broker = mqtt::start("");
    let rules = "[{topic: campus/+, payload: csv, snoop: true}]";
    let folder = campus(&format!("{}, mappings: {rules}", broker.settings()));
    let server = serve(&folder);
    in_state(&server.api, "connected");
    broker.send("north", &(1..=25).map(|people| format!("A1,{people}")).collect::<Vec<_>>());
    let state = connector_when(&server.api, |it| it["health"]["received"] == 25);
    assert_eq!(
        [&state["mappings"][0]["samples"], &state["setAside"], &state["unsent"]],
        [10, 0, 0]
    );
    let path = "/integration/institutions/pt.a";
    let samples =
        server.api.get(&format!("{path}/connectors/mqtt/messages?topic=campus/%2B")).json(200);
    assert_eq!([&samples[0]["topic"], &samples[0]["text"]], ["campus/north", "A1,25"]);

    let draft = "input: {columns: [room, people]}
phases: [{transform: {fields: [{to: site, compute: '$params.topic[1] & people'}]}}]";
    let asked = json!({"text": draft, "connector": "mqtt", "topic": "campus/+"});
    let preview = server.api.post(&format!("{path}/mappings/new/preview"), &asked).json(200);
    assert_eq!(preview["inputs"][9]["fields"], json!({"room": "A1", "people": "16"}));
    assert_eq!(preview["results"][0]["fields"], json!({"site": "north25"}));
    assert!(server.api.history("").is_empty());
}
