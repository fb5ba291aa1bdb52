// The signatures of what the package uses of Unity, whose own libraries come only with its editor.
#pragma warning disable
using System;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public sealed class SerializeField : Attribute { }

    public class Time
    {
        public static extern double realtimeSinceStartupAsDouble { get; }
    }

    public sealed class GUIStyle
    {
        public extern GUIStyle(GUIStyle other);
        public extern bool richText { get; set; }
    }

    public sealed class GUISkin
    {
        public extern GUIStyle label { get; }
    }

    public class GUI
    {
        public static extern GUISkin skin { get; }
    }

    public class GUILayout
    {
        public static extern void Label(string text, GUIStyle style);
    }
}

namespace UnityEngine.Networking
{
    public class DownloadHandler
    {
        protected virtual extern bool ReceiveData(byte[] data, int dataLength);
    }

    public class DownloadHandlerScript : DownloadHandler
    {
        public extern DownloadHandlerScript(byte[] preallocatedBuffer);
    }

    public class UploadHandler { }

    public sealed class UploadHandlerRaw : UploadHandler
    {
        public extern UploadHandlerRaw(byte[] data);
    }

    public class UnityWebRequestAsyncOperation { }

    public class UnityWebRequest : IDisposable
    {
        public enum Result { InProgress, Success, ConnectionError, ProtocolError, DataProcessingError }

        public extern UnityWebRequest(string url, string method, DownloadHandler download, UploadHandler upload);
        public extern string error { get; }
        public extern bool isDone { get; }
        public extern long responseCode { get; }
        public extern Result result { get; }
        public extern string GetResponseHeader(string name);
        public extern void SetRequestHeader(string name, string value);
        public extern UnityWebRequestAsyncOperation SendWebRequest();
        public extern void Dispose();
    }
}
