AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Workings, calculators whose every number comes with its assumptions, its arithmetic and its limits.

Parameters:
  ApiKeyHashes:
    Description: Comma-separated hashes from `workings keygen`. With none, the calculators are open to anyone.
    Type: String
    Default: ""
    AllowedPattern: "^([0-9a-fA-F]{64}(,[0-9a-fA-F]{64})*)?$"
    ConstraintDescription: must be SHA-256 hashes of 64 hex digits, separated by commas, and never the keys themselves
  YnabKeyHashes:
    Description: The same, for the keys that may also read the owner's YNAB plans.
    Type: String
    Default: ""
    AllowedPattern: "^([0-9a-fA-F]{64}(,[0-9a-fA-F]{64})*)?$"
    ConstraintDescription: must be SHA-256 hashes of 64 hex digits, separated by commas, and never the keys themselves
  OAuthIssuer:
    Description: Your identity provider, exactly as its tokens give it in iss. It closes the API to callers with no key or token.
    Type: String
    Default: ""
    AllowedPattern: "^(https://[^ ?#]+)?$"
    ConstraintDescription: must be an https URL
  OAuthAudience:
    Description: Comma-separated values of aud to accept. Usually this API's URL and /mcp; for Entra, the API's client id.
    Type: String
    Default: ""
    AllowedPattern: "^[^ \"]*$"
    ConstraintDescription: must have no spaces or quotation marks
  OAuthScopes:
    Description: Comma-separated scopes that a client is told to ask for. Entra refuses a sign-in that asks for none.
    Type: String
    Default: ""
    AllowedPattern: "^[^\"]*$"
    ConstraintDescription: must have no quotation marks
  YnabSubjects:
    Description: Comma-separated values of sub, for the tokens that may also read the owner's YNAB plans.
    Type: String
    Default: ""
  YnabSecretName:
    Description: The name of a Secrets Manager secret, in this account and region, that holds the YNAB token.
    Type: String
    Default: ""
    AllowedPattern: "^[A-Za-z0-9/_+=.@-]*$"
    ConstraintDescription: must be a secret's name, not its ARN
  CorsOrigins:
    Description: Comma-separated origins whose pages may call the API, such as https://example.com. Its own always may.
    Type: String
    Default: ""
    AllowedPattern: "^(https?://[a-z0-9.-]+(:[0-9]+)?(,https?://[a-z0-9.-]+(:[0-9]+)?)*)?$"
    ConstraintDescription: must be origins in lower case with no path or wildcard, separated by commas
  ThrottleRate:
    Description: Requests a second for each route, from all callers together.
    Type: Number
    Default: 50
    MinValue: 1
  ThrottleBurst:
    Description: Requests that a route takes at once before ThrottleRate applies.
    Type: Number
    Default: 100
    MinValue: 1
  Architecture:
    Description: The functions' processor. The layer with the matching wheels is chosen with it.
    Type: String
    Default: x86_64
    AllowedValues: [x86_64, arm64]
  Tracing:
    Description: Active sends a trace of sampled invocations to X-Ray.
    Type: String
    Default: PassThrough
    AllowedValues: [PassThrough, Active]
  LogRetentionDays:
    Description: How long logs are kept.
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 180, 365, 731]
  AlarmTopicArn:
    Description: An SNS topic to tell when an alarm fires. With none, alarms show only in CloudWatch.
    Type: String
    Default: ""
    AllowedPattern: "^(arn:[a-z-]+:sns:[a-z0-9-]+:[0-9]{12}:[A-Za-z0-9_-]+)?$"
  LatencyAlarmMilliseconds:
    Description: The 99th percentile of latency above which the latency alarm fires.
    Type: Number
    Default: 10000
    MinValue: 1
  EnableBulk:
    Description: Adds the bucket, queues and function that answer files put in S3.
    Type: String
    Default: "false"
    AllowedValues: ["false", "true"]
  BulkConcurrency:
    Description: The most copies of the bulk function that run at once.
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
  BulkBatchSize:
    Description: Files given to one invocation. Raise it only for small files, since those that wait use up their tries.
    Type: Number
    Default: 1
    MinValue: 1
    MaxValue: 10
  BulkExpiryDays:
    Description: How long bulk inputs and results are kept.
    Type: Number
    Default: 30
    MinValue: 1

Rules:
  YnabSecretNeedsYnabKeys:
    RuleCondition: !Not [!Equals [!Ref YnabSecretName, ""]]
    Assertions:
      - Assert: !Or [!Not [!Equals [!Ref YnabKeyHashes, ""]], !Not [!Equals [!Ref YnabSubjects, ""]]]
        AssertDescription: YnabSecretName needs YnabKeyHashes or YnabSubjects, since nobody else may read the owner's plans.
  OAuthNeedsIssuerAndAudience:
    RuleCondition: !Or
      - !Not [!Equals [!Ref OAuthIssuer, ""]]
      - !Not [!Equals [!Ref OAuthAudience, ""]]
      - !Not [!Equals [!Ref OAuthScopes, ""]]
      - !Not [!Equals [!Ref YnabSubjects, ""]]
    Assertions:
      - Assert: !And [!Not [!Equals [!Ref OAuthIssuer, ""]], !Not [!Equals [!Ref OAuthAudience, ""]]]
        AssertDescription: OAuth needs both OAuthIssuer and OAuthAudience.

Conditions:
  HasYnabSecret: !Not [!Equals [!Ref YnabSecretName, ""]]
  HasCorsOrigins: !Not [!Equals [!Ref CorsOrigins, ""]]
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]
  HasBulk: !Equals [!Ref EnableBulk, "true"]
  IsTraced: !Equals [!Ref Tracing, Active]
  IsX86: !Equals [!Ref Architecture, x86_64]
  IsArm64: !Equals [!Ref Architecture, arm64]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [!Ref Architecture]
    Layers: [!If [IsArm64, !Ref SharedLayerArm64, !Ref SharedLayer]]
    MemorySize: 1769  # a whole vCPU, which the largest requests need to finish in time
    Timeout: 29  # the gateway gives up at 30
    Tracing: !Ref Tracing
    LoggingConfig:
      LogGroup: !Ref FunctionLogs
    Environment:
      Variables:
        WORKINGS_API_KEY_HASHES: !Ref ApiKeyHashes
        WORKINGS_YNAB_KEY_HASHES: !Ref YnabKeyHashes
        WORKINGS_OAUTH_ISSUER: !Ref OAuthIssuer
        WORKINGS_OAUTH_AUDIENCE: !Ref OAuthAudience
        WORKINGS_OAUTH_SCOPES: !Ref OAuthScopes
        WORKINGS_YNAB_SUBJECTS: !Ref YnabSubjects
        PYDANTIC_DISABLE_PLUGINS: __all__  # spares a cold start the search for them

Resources:
  # The API

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      StageName: $default
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ThrottleRate
        ThrottlingBurstLimit: !Ref ThrottleBurst
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        Format: >-
          {"request_id":"$context.requestId","time":"$context.requestTime","ip":"$context.identity.sourceIp",
          "method":"$context.httpMethod","route":"$context.routeKey","status":"$context.status",
          "latency_ms":"$context.responseLatency","bytes":"$context.responseLength",
          "gateway_error":"$context.error.responseType"}
      CorsConfiguration: !If
        - HasCorsOrigins
        - AllowOrigins: !Split [",", !Ref CorsOrigins]
          AllowMethods: [GET, HEAD, POST]
          AllowHeaders:
            [accept, authorization, content-encoding, content-type, x-api-key, mcp-method, mcp-name, mcp-protocol-version]
          ExposeHeaders: [content-disposition, www-authenticate]
          MaxAge: 3600
        - !Ref AWS::NoValue

  BudgetFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions/
      Handler: workings_functions.budget.handler
      Role: !GetAtt CalculatorRole.Arn
      Events:
        Route:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/v1/budget/{proxy+}"}

  EfficiencyFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions/
      Handler: workings_functions.efficiency.handler
      Role: !GetAtt CalculatorRole.Arn
      Events:
        Route:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/v1/efficiency/{proxy+}"}

  SavingsFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions/
      Handler: workings_functions.savings.handler
      Role: !GetAtt YnabRole.Arn
      Environment:
        Variables:
          WORKINGS_YNAB_SECRET_NAME: !Ref YnabSecretName
          YNAB_ACCESS_TOKEN: !Ref AWS::NoValue  # never deployed; named so that `sam local` takes it from the shell
      Events:
        Route:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: "/v1/savings/{proxy+}"}

  McpFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions/
      Handler: workings_functions.mcp.handler
      Role: !GetAtt YnabRole.Arn
      Environment:
        Variables:
          WORKINGS_YNAB_SECRET_NAME: !Ref YnabSecretName
          YNAB_ACCESS_TOKEN: !Ref AWS::NoValue
          WORKINGS_ALLOWED_ORIGINS: !Ref CorsOrigins
      Events:
        Route:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: ANY, Path: /mcp}

  SiteFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions/
      Handler: workings_functions.site.handler
      MemorySize: 1024  # it computes nothing
      Role: !GetAtt CalculatorRole.Arn
      Events:
        Route:  # with no path, this is $default: whatever no other route takes
          Type: HttpApi
          Properties: {ApiId: !Ref Api}

  # The layer. SAM does not tell a Makefile the architecture, so both are built and a stack gets the one that fits.

  SharedLayer:
    Type: AWS::Serverless::LayerVersion
    Condition: IsX86
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: x86_64
    Properties:
      LayerName: !Sub ${AWS::StackName}-x86_64
      ContentUri: shared/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [x86_64]
      RetentionPolicy: Delete

  SharedLayerArm64:
    Type: AWS::Serverless::LayerVersion
    Condition: IsArm64
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-arm64
      ContentUri: shared/
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  # Roles. SAM's own would let every function write to any log group in the account.

  TelemetryPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !GetAtt FunctionLogs.Arn
          - !If
            - IsTraced
            - Effect: Allow
              Action: [xray:PutTraceSegments, xray:PutTelemetryRecords]
              Resource: "*"  # these two take no narrower resource
            - !Ref AWS::NoValue

  CalculatorRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref TelemetryPolicy]

  YnabRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref TelemetryPolicy]
      Policies: !If
        - HasYnabSecret
        - - PolicyName: read-ynab-secret
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - Effect: Allow
                  Action: secretsmanager:GetSecretValue
                  # A secret's ARN is its name and six random characters.
                  Resource: !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${YnabSecretName}-??????
        - !Ref AWS::NoValue

  # Logs and alarms

  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      # Any other prefix takes room in the account's log-delivery policy, and deployment fails once that is full.
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}/access
      RetentionInDays: !Ref LogRetentionDays

  # A handler answers its own bugs, so Lambda's Errors metric never sees them. Each leaves one ERROR line.
  FaultFilter:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref FunctionLogs
      FilterPattern: '{ $.level = "ERROR" }'
      MetricTransformations:
        - {MetricNamespace: !Sub "Workings/${AWS::StackName}", MetricName: Faults, MetricValue: "1"}

  FaultAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function logged an unexpected exception. Its ERROR line has the type and the frames.
      Namespace: !Sub Workings/${AWS::StackName}
      MetricName: Faults
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  ServerErrorAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Callers got a 5xx, from a bug, a crash, a timeout or a failure at YNAB or the identity provider.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  LatencyAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The slowest 1% of requests have been slow for a quarter of an hour.
      Namespace: AWS/ApiGateway
      MetricName: Latency
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      ExtendedStatistic: p99
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref LatencyAlarmMilliseconds
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  # An HTTP API has no metric for throttling, so its 429s are counted from the access log.
  ApiThrottleFilter:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref AccessLogs
      FilterPattern: '{ $.status = "429" }'
      MetricTransformations:
        - {MetricNamespace: !Sub "Workings/${AWS::StackName}", MetricName: Throttled, MetricValue: "1"}

  ApiThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Callers got a 429, from ThrottleRate and ThrottleBurst or from YNAB's own limit.
      Namespace: !Sub Workings/${AWS::StackName}
      MetricName: Throttled
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  FunctionThrottleAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda refused to start one of the API's functions. The account's concurrency is used up.
      Metrics:
        - {Id: total, Expression: SUM(METRICS())}
        - Id: budget
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref BudgetFunction}]}
            Stat: Sum
            Period: 300
        - Id: efficiency
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref EfficiencyFunction}]}
            Stat: Sum
            Period: 300
        - Id: savings
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref SavingsFunction}]}
            Stat: Sum
            Period: 300
        - Id: mcp
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref McpFunction}]}
            Stat: Sum
            Period: 300
        - Id: site
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Throttles, Dimensions: [{Name: FunctionName, Value: !Ref SiteFunction}]}
            Stat: Sum
            Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  # Bulk: in/ in the bucket, through the queue, to the function, to out/

  BulkBucket:
    Type: AWS::S3::Bucket
    Condition: HasBulk
    DependsOn: BulkQueuePolicy  # S3 sends a test message when the notification is set up
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration: [{ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}}]
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      VersioningConfiguration:
        Status: Enabled  # an answer names the version of the input that it is for
      LifecycleConfiguration:
        Rules:
          - Id: expire
            Status: Enabled
            ExpirationInDays: !Ref BulkExpiryDays
            NoncurrentVersionExpiration: {NoncurrentDays: 1}
            AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}
      NotificationConfiguration:
        QueueConfigurations:
          - Event: s3:ObjectCreated:*
            Queue: !GetAtt BulkQueue.Arn
            Filter: {S3Key: {Rules: [{Name: prefix, Value: in/}]}}

  BulkBucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HasBulk
    Properties:
      Bucket: !Ref BulkBucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt BulkBucket.Arn, !Sub "${BulkBucket.Arn}/*"]
            Condition: {Bool: {aws:SecureTransport: "false"}}

  BulkQueue:
    Type: AWS::SQS::Queue
    Condition: HasBulk
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 604800
      VisibilityTimeout: 5400  # six times the timeout, as AWS advises, so Lambda can retry a throttled function
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt BulkDeadLetters.Arn
        maxReceiveCount: 5

  # Naming the bucket here would be circular. The function refuses a message about any other.
  BulkQueuePolicy:
    Type: AWS::SQS::QueuePolicy
    Condition: HasBulk
    Properties:
      Queues: [!Ref BulkQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: s3.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt BulkQueue.Arn
            Condition: {StringEquals: {aws:SourceAccount: !Ref AWS::AccountId}}

  BulkDeadLetters:
    Type: AWS::SQS::Queue
    Condition: HasBulk
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  BulkDeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasBulk
    Properties:
      AlarmDescription: A bulk input got neither a result nor a problem document. Its message is in the dead-letter queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt BulkDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopicArn], !Ref AWS::NoValue]

  BulkRole:
    Type: AWS::IAM::Role
    Condition: HasBulk
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
      ManagedPolicyArns: [!Ref TelemetryPolicy]
      Policies:
        - PolicyName: answer-files
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject]
                Resource: !Sub ${BulkBucket.Arn}/in/*
              - Effect: Allow  # it cannot write under in/, so it cannot trigger itself
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: !Sub ${BulkBucket.Arn}/out/*
              - Effect: Allow  # without this, S3 answers 403 for a missing object, not 404
                Action: [s3:ListBucket]
                Resource: !GetAtt BulkBucket.Arn
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt BulkQueue.Arn

  BulkFunction:
    Type: AWS::Serverless::Function
    Condition: HasBulk
    Metadata:
      BuildMethod: makefile
    Properties:
      CodeUri: functions/
      Handler: workings_functions.bulk.handler
      Role: !GetAtt BulkRole.Arn
      Timeout: 900
      EphemeralStorage: {Size: 4096}  # holds one input and its answer
      Environment:
        Variables:
          WORKINGS_BULK_BUCKET: !Ref BulkBucket
      Events:
        Files:
          Type: SQS
          Properties:
            Queue: !GetAtt BulkQueue.Arn
            BatchSize: !Ref BulkBatchSize
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref BulkConcurrency}

Outputs:
  Url:
    Description: The page. The API is under /v1, and MCP is at /mcp.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  FunctionLogGroup:
    Description: Where every function logs.
    Value: !Ref FunctionLogs
  BulkBucketName:
    Condition: HasBulk
    Description: Put files under in/{calculator}/. Their answers appear under out/.
    Value: !Ref BulkBucket
  BulkDeadLetterQueueArn:
    Condition: HasBulk
    Description: Holds the messages of inputs that could not be answered.
    Value: !GetAtt BulkDeadLetters.Arn
